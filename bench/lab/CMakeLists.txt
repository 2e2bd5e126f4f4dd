gridbench_layer(lab USES gb_check gb_isolate gb_workload gb_support)
