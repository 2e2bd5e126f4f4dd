gridbench_layer(regress USES gb_project gb_measure)
