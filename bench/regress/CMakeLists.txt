gridbench_layer(regress USES gb_measure)
