hearsay_layer(social ON people expr)
hearsay_embed(hearsay_social social content/*.toml)
