hearsay_layer(people ON log)
hearsay_embed(hearsay_people people content/*.toml)
