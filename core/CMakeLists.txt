add_subdirectory(log)
add_subdirectory(expr)
add_subdirectory(automata)
add_subdirectory(people)
add_subdirectory(minds)
add_subdirectory(social)
add_subdirectory(town)

hearsay_layer(settings ON log automata town)
