tutti_module(PUBLIC tutti_session PRIVATE OpenSSL::SSL Threads::Threads)
target_compile_definitions(tutti_link PRIVATE ASIO_NO_DEPRECATED)
