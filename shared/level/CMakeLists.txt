tutti_module(COLD "checks/(traps|camouflage)" PUBLIC tutti_math)
