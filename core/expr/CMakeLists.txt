hearsay_layer(expr ON log USES taocpp::pegtl)
