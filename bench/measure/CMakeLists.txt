gridbench_layer(measure USES gb_support $<TARGET_NAME_IF_EXISTS:gb_workload>
                $<TARGET_NAME_IF_EXISTS:gb_isolate> $<TARGET_NAME_IF_EXISTS:gb_check>)
