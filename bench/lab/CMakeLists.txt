gridbench_layer(lab USES gb_trace gb_check gb_isolate gb_workload gb_support)
