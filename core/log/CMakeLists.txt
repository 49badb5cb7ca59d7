hearsay_layer(log USES tomlplusplus::tomlplusplus PkgConfig::utf8proc PUBLIC_USES Boost::headers)
target_include_directories(hearsay_log SYSTEM PUBLIC $<BUILD_INTERFACE:${RANDOM123_INCLUDE_DIR}>)
