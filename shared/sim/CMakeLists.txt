tutti_module(PUBLIC tutti_timeline)
