tutti_module(PUBLIC tutti_core PRIVATE OpenSSL::SSL Threads::Threads)
target_compile_definitions(tutti_link PRIVATE ASIO_NO_DEPRECATED)
