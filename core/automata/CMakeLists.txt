hearsay_layer(automata ON expr USES taocpp::pegtl absl::strings)
hearsay_embed(hearsay_automata automata content/* patterns/*)
