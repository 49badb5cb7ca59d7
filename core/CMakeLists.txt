add_subdirectory(log)

hearsay_layer(settings ON log)
