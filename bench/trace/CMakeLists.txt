gridbench_layer(trace USES gb_check gb_isolate gb_workload gb_support)
