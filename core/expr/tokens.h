#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <tao/pegtl.hpp>

// The PEGTL rules that every grammar built on expressions shares. Include this only from a grammar's own .cpp file.
//
// A token skips the space before it, so a rule ends at its last character. Grammars are predictive: once a rule
// has called its builder, whatever must follow is a `Need`, and so nothing that was built is ever taken back.
namespace hearsay::expr::tokens {

namespace peg = tao::pegtl;
using peg::at;
using peg::not_at;
using peg::one;
using peg::opt;
using peg::seq;
using peg::sor;
using peg::star;

using Input = peg::memory_input<peg::tracking_mode::lazy, peg::eol::lf_crlf, const char*>;

/// A string literal as a template argument.
template <std::size_t Size>
struct Literal {
  std::array<char, Size> letters{};

  constexpr Literal(const char (&text)[Size]) { std::copy_n(text, Size, letters.begin()); }
  [[nodiscard]] constexpr std::string_view view() const { return {letters.data(), Size - 1}; }
};

template <Literal Text>
struct Exactly {
  using rule_t = Exactly;
  using subs_t = peg::empty_list;

  static bool match(Input& in) {
    const bool found = std::string_view{in.current(), in.size()}.starts_with(Text.view());
    in.bump(found ? Text.view().size() : 0);
    return found;
  }
};

/// A rule that a member of the builder matches. It is given the rest of the text, and shortens it by what it takes.
template <auto Member, auto... Arguments>
struct Custom {
  using rule_t = Custom;
  using subs_t = peg::empty_list;

  template <peg::apply_mode, peg::rewind_mode, template <class...> class, template <class...> class, class Builder>
  static bool match(Input& in, Builder& builder) {
    std::string_view rest{in.current(), in.size()};
    const bool found = (builder.*Member)(rest, Arguments...);
    in.bump(found ? in.size() - rest.size() : 0);
    return found;
  }
};

template <auto Member, auto... Arguments>
struct Tell {
  template <class Matched, class Builder>
  static void apply(const Matched& matched, Builder& builder) {
    (builder.*Member)(matched.string_view(), Arguments...);
  }
};

template <Literal What>
struct Complain {
  template <class Matched, class Builder>
  static void apply(const Matched& matched, Builder& builder) {
    builder.expected(matched.string_view(), What.view());
  }
};

struct Comment : seq<one<'#'>, star<peg::not_one<'\n'>>> {};
struct Skip : star<sor<peg::space, Comment, peg::utf8::one<0xA0, 0xFEFF>>> {};

/// The rule after any space. The builder's member is given the text that it matched.
template <class Rule, auto Member, auto... Arguments>
using Take = seq<Skip, peg::if_apply<Rule, Tell<Member, Arguments...>>>;
/// Calls the builder's member with the empty text at this point.
template <auto Member, auto... Arguments>
using Do = peg::apply<Tell<Member, Arguments...>>;
/// The rule, or else the builder's `expected`, which throws.
template <class Rule, Literal What>
using Need = sor<Rule, seq<Skip, peg::apply<Complain<What>>>>;

// Any letter of any script, leaving out the marks of Latin-1 and the block that holds curly quotes and dashes.
struct WordStart : sor<peg::identifier_first, peg::utf8::ranges<0xC0, 0x1FFF, 0x2070, 0xFEFE, 0xFF00, 0x10FFFF>> {};
struct WordLetter : sor<WordStart, peg::digit> {};
struct Word : seq<WordStart, star<WordLetter>> {};
struct Backticked : seq<one<'`'>, peg::plus<peg::not_one<'`', '\n'>>, one<'`'>> {};
struct Name : sor<Word, Backticked> {};
struct Variable : seq<one<'?'>, peg::plus<WordLetter>> {};
struct Digits : peg::plus<peg::digit> {};
struct Number : seq<Digits, opt<one<'.'>, Digits>, opt<one<'e', 'E'>, opt<one<'+', '-'>>, Digits>> {};
struct Reference : seq<Word, one<':'>, Digits, not_at<WordLetter>> {};
struct QuotedText : seq<one<'"'>, star<sor<seq<one<'\\'>, peg::any>, peg::not_one<'"', '\\'>>>, one<'"'>> {};

template <Literal Text>
struct WholeWord : seq<Exactly<Text>, not_at<WordLetter>> {};
template <Literal Text>
struct Keyword : seq<Skip, WholeWord<Text>> {};
template <char Letter>
struct Mark : seq<Skip, one<Letter>> {};

/// Matches a rule at the start of `rest`, and shortens that by what the rule took.
template <class Rule, class... Builder>
bool consume(std::string_view& rest, Builder&... builder) {
  Input in{rest.data(), rest.data() + rest.size(), ""};
  const bool found = peg::parse<Rule>(in, builder...);
  rest.remove_prefix(found ? rest.size() - in.size() : 0);
  return found;
}

}  // namespace hearsay::expr::tokens
