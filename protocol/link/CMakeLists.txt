pkg_check_modules(uriparser REQUIRED IMPORTED_TARGET liburiparser)
tutti_module(HOT datagram/ COLD linux/admin_ finding/ .
  PUBLIC tutti_session tutti_level_io PRIVATE asio OpenSSL::SSL PkgConfig::uriparser Threads::Threads
    nlohmann_json::nlohmann_json)
