add_subdirectory(log)
add_subdirectory(expr)

hearsay_layer(settings ON log)
