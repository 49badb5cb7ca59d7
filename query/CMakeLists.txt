hearsay_layer(sift ON store expr)
add_subdirectory(curate)
