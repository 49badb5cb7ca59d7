hearsay_layer(minds WHOLE ON log PUBLIC_USES absl::flat_hash_map)
hearsay_embed(hearsay_minds minds content/*)
