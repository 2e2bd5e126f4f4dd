find_package(Threads REQUIRED)
gridbench_layer(check USES gb_isolate gb_workload gb_support Threads::Threads)
