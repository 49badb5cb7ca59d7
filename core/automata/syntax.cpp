#include "core/automata/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/expr/parser.h"
#include "core/expr/tokens.h"
#include "core/log/notation.h"

namespace hearsay::automata::syntax {
namespace {

namespace peg = tao::pegtl;
namespace tokens = expr::tokens;
using tokens::Keyword;
using tokens::Mark;
using tokens::WholeWord;

struct StatementStart
    : peg::seq<
          peg::sor<WholeWord<"entity">, WholeWord<"type">, WholeWord<"rule">, WholeWord<"choose">, WholeWord<"tell">>,
          peg::plus<peg::blank>, tokens::Name> {};
struct Clause : peg::sor<WholeWord<"from">, WholeWord<"maximize">, WholeWord<"minimize">, WholeWord<"depth">,
                         WholeWord<"discount">, WholeWord<"chance">, WholeWord<"knows">, WholeWord<"imagines">> {};

class Reader {
 public:
  explicit Reader(Problems& problems) : problems_(&problems), source_(problems.source()), rest_(source_.text) {}

  File file() {
    while (!accept<peg::seq<tokens::Skip, peg::eof>>()) {
      const std::size_t start = next_token();
      try {
        statement();
      } catch (const Error& error) {
        problems_->add(error);
        skip_to_statement_after(start);
      }
    }
    return std::move(file_);
  }

 private:
  void statement() {
    if (accept<Keyword<"entity">>()) {
      file_.declarations.push_back(declaration(false));
    } else if (accept<Keyword<"type">>()) {
      file_.declarations.push_back(declaration(true));
    } else if (accept<Keyword<"rule">>()) {
      file_.statements.push_back({assignment(), std::nullopt});
    } else if (accept<Keyword<"choose">>()) {
      file_.statements.push_back(choice());
    } else {
      need<Keyword<"tell">>("'entity', 'type', 'rule', 'choose' or 'tell'");
      file_.tellings.push_back(telling());
    }
  }

  Declaration declaration(bool is_type) {
    Declaration declared{.is_type = is_type, .name = name("a name")};
    if (accept<Keyword<"is">>()) {
      need<peg::sor<Keyword<"a">, Keyword<"an">>>("'a' or 'an'");
      declared.parent = name("the name of a type");
    }
    if (accept<Mark<'{'>>()) {
      while (!accept<Mark<'}'>>()) {
        Name property = name("a property or '}'");
        need<Mark<'='>>("'='");
        declared.properties.push_back({std::move(property), expression()});
        accept<Mark<','>>();
      }
    }
    return declared;
  }

  Assignment assignment() {
    Path target = path();
    need<Mark<'='>>("'='");
    return {std::move(target), expression()};
  }

  Statement choice() {
    Statement chosen{{.target = path()}, Mind{}};
    need<Mark<'{'>>("'{'");
    std::set<std::string> given;
    while (!accept<Mark<'}'>>()) {
      const std::size_t start = next_token();
      need<Clause>("'from', 'maximize', 'minimize', 'depth', 'discount', 'chance', 'knows', 'imagines' or '}'");
      const std::string_view word = source_.text.substr(start, offset() - start);
      if (!given.emplace(word == "minimize" ? "maximize" : word).second && word != "knows" && word != "imagines") {
        throw source_.error(start, "this choice already has a line of this sort");
      }
      clause(word, chosen);
    }
    if (!given.contains("from") || !given.contains("maximize")) {
      throw source_.error(chosen.target.owner.offset, "a choice needs options and an aim",
                          "give it a line 'from LIST', and one 'maximize NUMBER' or 'minimize NUMBER'");
    }
    return chosen;
  }

  void clause(std::string_view word, Statement& chosen) {
    Mind& mind = *chosen.mind;
    if (word == "from") {
      chosen.value = expression();
    } else if (word == "maximize") {
      mind.objective = expression();
    } else if (word == "minimize") {
      const expr::Tree cost = expression();
      mind.objective = {.form = expr::Form::negate, .offset = cost.begin, .begin = cost.begin, .operands = {cost}};
    } else if (word == "depth") {
      mind.horizon.depth = depth();
    } else if (word == "discount") {
      mind.horizon.discount = discount();
    } else if (word == "chance") {
      mind.horizon.foresight = foresight();
    } else if (word == "knows") {
      do {
        Name owner = name("an entity");
        mind.knows.push_back({std::move(owner), accept<peg::one<'.'>>() ? name("a property") : Name{}});
      } while (accept<Mark<','>>());
    } else {
      mind.imagines.push_back(assignment());
    }
  }

  int depth() {
    const expr::Tree steps = expression();
    if (steps.form != expr::Form::number || steps.number < 1 || steps.number > depth_limit ||
        steps.number != std::floor(steps.number)) {
      throw source_.error(steps.begin, fmt::format("the depth is a whole number from 1 to {}", depth_limit));
    }
    return static_cast<int>(steps.number);
  }

  double discount() {
    const expr::Tree factor = expression();
    if (factor.form != expr::Form::number || factor.number <= 0 || factor.number > 1) {
      throw source_.error(factor.begin, "the discount is a number above 0, and at most 1");
    }
    return factor.number;
  }

  Foresight foresight() {
    if (accept<Keyword<"sampled">>()) {
      return Foresight::sampled;
    }
    need<Keyword<"expected">>("'expected' or 'sampled'");
    return Foresight::expected;
  }

  Telling telling() {
    Telling told{.property = name("a property"), .sentence = expression()};
    if (accept<peg::at<tokens::Skip, tokens::QuotedText>>()) {
      told.value = std::exchange(told.sentence, expression());
    }
    if (told.sentence.form != expr::Form::text) {
      throw source_.expected(told.sentence.begin, "a sentence in quotes");
    }
    return told;
  }

  Path path() {
    Name owner = name("an entity or a type");
    need<peg::one<'.'>>("'.' and a property");
    return {std::move(owner), name("a property")};
  }

  Name name(std::string_view what) {
    const std::size_t start = next_token();
    reject_statement_at(start, what);
    need<tokens::Name>(what);
    std::string text = expr::unquoted(source_.text.substr(start, offset() - start));
    if (text.size() > name_size_limit) {
      throw source_.error(start, fmt::format("a name may take at most {} bytes", name_size_limit));
    }
    return {canonical(std::move(text)), start};
  }

  expr::Tree expression() {
    const auto operand = [this](std::size_t at) {
      reject_statement_at(at, "a value");
      return std::optional<expr::Tree>{};
    };
    expr::Tree tree = expr::Parser{source_, {.operand = operand}}.parse(offset());
    rest_ = source_.text.substr(tree.end);
    return tree;
  }

  /// Keywords are ordinary names elsewhere, so an unfinished statement would swallow the start of the next.
  void reject_statement_at(std::size_t at, std::string_view what) const {
    std::string_view line = source_.text.substr(at);
    if (at > 0 && source_.text[at - 1] == '\n' && tokens::consume<StatementStart>(line)) {
      throw source_.expected(at, what);
    }
  }

  void skip_to_statement_after(std::size_t start) {
    rest_ = source_.text.substr(start);
    do {
      accept<peg::until<peg::eolf>>();
    } while (!accept<peg::sor<peg::eof, peg::at<peg::star<peg::blank>, StatementStart>>>());
  }

  template <class Token>
  bool accept() {
    return tokens::consume<Token>(rest_);
  }
  template <class Token>
  void need(std::string_view what) {
    if (!accept<Token>()) {
      throw source_.expected(offset(), what);
    }
  }
  std::size_t next_token() {
    accept<tokens::Skip>();
    return offset();
  }
  [[nodiscard]] std::size_t offset() const { return source_.text.size() - rest_.size(); }

  Problems* problems_;
  expr::Source source_;
  std::string_view rest_;
  File file_;
};

}  // namespace

File parse(Problems& problems) {
  const expr::Source source = problems.source();
  if (source.text.size() > file_size_limit) {
    throw Error{fmt::format("a world's file may hold at most {} bytes", with_commas(file_size_limit)),
                {},
                {.file = std::string{source.file}}};
  }
  std::string_view unreadable = source.text;
  tokens::consume<peg::star<peg::utf8::not_one<0>>>(unreadable);
  if (!unreadable.empty()) {
    throw source.error(source.text.size() - unreadable.size(), "this is not UTF-8 text", "save the file as UTF-8");
  }
  return Reader{problems}.file();
}

std::string canonical(std::string name) {
  std::ranges::replace(name, ' ', '_');
  return name;
}

std::string spoken(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

}  // namespace hearsay::automata::syntax
