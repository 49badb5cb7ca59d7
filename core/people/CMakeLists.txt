hearsay_layer(people WHOLE ON log)
hearsay_embed(hearsay_people people content/*.toml)
