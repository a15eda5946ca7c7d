tutti_module(PUBLIC tutti_session)
