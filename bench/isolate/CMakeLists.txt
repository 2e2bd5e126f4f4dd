gridbench_layer(isolate USES gb_support ${CMAKE_DL_LIBS})
