hearsay_layer(town ON people social)
hearsay_embed(hearsay_town town content/* patterns/*)
