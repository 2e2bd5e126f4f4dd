gridbench_layer(explore USES gb_check gb_isolate gb_workload)
