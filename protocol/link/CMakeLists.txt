tutti_module(PUBLIC tutti_core PRIVATE OpenSSL::SSL Threads::Threads)
