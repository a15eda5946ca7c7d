tutti_module(PUBLIC tutti_level $<TARGET_NAME_IF_EXISTS:tutti_timeline>)
