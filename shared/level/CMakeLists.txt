tutti_module(HOT checks/ COLD "checks/(traps|camouflage)|diagnostics" PUBLIC tutti_math)
