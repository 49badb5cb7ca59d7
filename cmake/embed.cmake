# Writes OUTPUT, a C++ file whose `hearsay::NAME_files()` gives the FILES, under their paths less the first folder.
set(entries "")
foreach(path IN LISTS FILES)
  file(READ ${path} text)
  string(REGEX MATCH "/(.*)" name ${path})
  string(APPEND entries "      {\"${CMAKE_MATCH_1}\", R\"hearsay_file(${text})hearsay_file\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/log/catalog.h\"

namespace hearsay {
std::vector<SourceFile> ${NAME}_files() {
  return {
${entries}  };
}
}  // namespace hearsay
")
