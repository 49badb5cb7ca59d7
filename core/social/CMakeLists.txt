hearsay_layer(social WHOLE ON people expr)
hearsay_embed(hearsay_social social content/*.toml)
