hearsay_layer(minds ON log PUBLIC_USES absl::flat_hash_map)
hearsay_embed(hearsay_minds minds content/*)
