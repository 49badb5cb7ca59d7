hearsay_layer(automata ON expr USES taocpp::pegtl)
hearsay_embed(hearsay_automata automata content/* patterns/*)
