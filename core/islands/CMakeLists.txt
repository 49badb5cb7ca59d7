hearsay_layer(islands ON log people minds)
hearsay_embed(hearsay_islands islands content/* patterns/*)
