# Hearsay::hearsay, which is all that a program that embeds Hearsay links.
get_property(hearsay_library_layers GLOBAL PROPERTY HEARSAY_LAYERS)
add_library(hearsay_library INTERFACE)
add_library(Hearsay::hearsay ALIAS hearsay_library)
set_target_properties(hearsay_library PROPERTIES EXPORT_NAME hearsay)
target_link_libraries(hearsay_library INTERFACE ${hearsay_library_layers})
target_include_directories(hearsay_library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/hearsay>)
