#include "core/log/content.h"

#include "core/log/kinds.h"
#include "tests/support/catch.h"
#include "tests/support/hive.h"
#include "tests/support/scratch.h"

namespace hearsay::test {
namespace {

SourceFile bakery_defaults() {
  return {"defaults.toml", "[bakery]\nloaves = 12\nowner = 'baker'\nwares = ['rye', 'buns']\n"};
}

std::string complaint_about(const SourceFile& overlay) {
  return error_of([&] {
    const Content content{{bakery_defaults(), overlay}};
    std::ignore = content["bakery"]["loaves"].whole(1, 100);
    std::ignore = content["bakery"]["owner"].one_of("vocation", std::vector<std::string>{"baker", "miller"});
    std::ignore = content["bakery"]["wares"].items();
    content.reject_unread();
  });
}

}  // namespace

TEST_CASE("tables merge key by key, and other values are replaced") {
  const Content content{
      {bakery_defaults(), {"pack.toml", "bakery.wares = ['pies']"}, setting_as_file("bakery.owner=night miller")}};
  CHECK(content["bakery"]["loaves"].whole() == 12);
  CHECK(content["bakery"]["wares"].items().size() == 1);
  CHECK(content["bakery"]["owner"].text() == "night miller");
}

TEST_CASE("a slip in content gets its file, its line and the nearest name") {
  CHECK(complaint_about({"pack.toml", "[bakery]\n\n  laoves = 3\n"}) ==
        "pack.toml:3:3: unknown key 'bakery.laoves'\n    laoves = 3\n    ^\nhint: did you mean 'loaves'?");
  CHECK(contains(complaint_about({"pack.toml", "bakery.owner = 'miler'"}), "did you mean 'miller'?"));
  CHECK(contains(complaint_about({"pack.toml", "bakery.loaves = 2.5"}), "should be a whole number"));
  CHECK(contains(complaint_about({"pack.toml", "bakery.loaves = nan"}), "should be a number"));
  CHECK(contains(complaint_about(setting_as_file("bakery.loaves=400")), "should be from 1 to 100"));
  CHECK(contains(complaint_about({"pack.toml", "\n[bakery"}), "pack.toml:2:"));
}

TEST_CASE("a value given to --set stays one value") {
  const Content content{{setting_as_file("motto=\"a\"\nloaves = 3")}};
  CHECK(content.root().entries().size() == 1);
}

TEST_CASE("a pack is read as people save it") {
  const Scratch scratch;
  scratch.write("pack/Shops/BAKERY.TOML", "\xEF\xBB\xBF[bakery]\r\nloaves = 3\r\n");
  scratch.write("pack/notes.txt", "not content");
  const Content content{read_pack(scratch / "pack")};
  CHECK(content["bakery"]["loaves"].whole() == 3);
  CHECK(contains(error_of([&] { read_pack(scratch / "nowhere"); }), "there is no pack"));
}

TEST_CASE("a kind takes its words from content, or from the kind that it extends") {
  Catalog catalog;
  declare_kinds<Dance>(catalog);
  const KindId waggle = catalog.extend_kind(catalog.find_kind("dance"), "waggle");
  annotate(catalog, Content{{{"words.toml", "kinds.dance = {tags = ['routine'], sentence = '{dancer} danced.'}"}}});
  CHECK(catalog[waggle].sentence == "{dancer} danced.");
  CHECK(catalog[waggle].has_tag(Kind::routine_tag));
  CHECK(contains(
      error_of([&] { annotate(catalog, Content{{{"words.toml", "kinds.waggle.sentence = '{dacner:their} turn.'"}}}); }),
      "did you mean 'dancer'?"));
}

}  // namespace hearsay::test
