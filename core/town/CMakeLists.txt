hearsay_layer(town ON people)
hearsay_embed(hearsay_town town content/* patterns/*)
