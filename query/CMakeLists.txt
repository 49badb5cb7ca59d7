hearsay_layer(sift ON store expr)
