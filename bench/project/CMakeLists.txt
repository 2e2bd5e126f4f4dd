gridbench_layer(project USES gb_measure)
