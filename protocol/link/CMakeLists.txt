pkg_check_modules(uriparser REQUIRED IMPORTED_TARGET liburiparser)
tutti_module(HOT datagram/ COLD linux/admin_ .
  PUBLIC tutti_session tutti_level_io PRIVATE asio OpenSSL::SSL PkgConfig::uriparser Threads::Threads)
