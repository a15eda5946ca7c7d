tutti_module(COLD "checks/(traps|camouflage)|diagnostics" PUBLIC tutti_math)
