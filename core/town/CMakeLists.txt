hearsay_layer(town ON people minds social)
hearsay_embed(hearsay_town town content/* patterns/*)
