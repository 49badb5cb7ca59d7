# Bundles the explorer's pages, and compiles them into the program.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
find_program(NPM npm REQUIRED)

set(web ${CMAKE_CURRENT_LIST_DIR}/web)
set(web_packages ${web}/node_modules/.package-lock.json)
add_custom_command(OUTPUT ${web_packages}
  COMMAND ${NPM} ci --ignore-scripts --no-audit --no-fund --loglevel=error
  WORKING_DIRECTORY ${web}
  DEPENDS ${web}/package-lock.json
  VERBATIM)
add_custom_target(hearsay_web_packages DEPENDS ${web_packages})
add_dependencies(hearsay_cli hearsay_web_packages)

file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS ${web}/src/*)
set(web_files pages/index.html pages/app.js pages/app.css)
add_custom_command(OUTPUT ${web_files}
  COMMAND ${web}/node_modules/.bin/esbuild ${web}/src/app.tsx ${web}/src/index.html --loader:.html=copy
          --bundle --minify --log-level=warning --outdir=pages
  DEPENDS ${web_sources} ${web_packages}
  VERBATIM)

hearsay_embed_files(hearsay_cli explorer ${CMAKE_CURRENT_BINARY_DIR} ${web_files})
target_link_libraries(hearsay_cli PRIVATE PkgConfig::httplib)
