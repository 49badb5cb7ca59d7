#include "core/expr/parser.h"

#include <fmt/format.h>

#include <charconv>

#include "core/expr/tokens.h"

namespace hearsay::expr {

/// Builds a tree on a stack, as the grammar recognises its parts.
class TreeBuilder {
 public:
  explicit TreeBuilder(Parser& parser) : parser_(&parser) {}

  [[noreturn]] void expected(std::string_view here, std::string_view what) const {
    throw parser_->source_.expected(offset_of(here), what);
  }

  void leaf(std::string_view token, Form form) {
    Tree tree = started(token, form);
    tree.text = form == Form::variable ? std::string{token.substr(1)} : unquoted(token);
    if (form == Form::truth) {
      tree.number = token == "true" ? 1 : 0;
    } else if (form == Form::number &&
               std::from_chars(token.data(), token.data() + token.size(), tree.number).ec != std::errc{}) {
      throw parser_->source_.error(tree.offset, "this number is out of range");
    }
    stack_.push_back(std::move(tree));
  }

  /// Starts a tree whose operands follow.
  void open(std::string_view token, Form form) {
    parser_->descend(offset_of(token));
    stack_.push_back(started(token, form));
    stack_.back().text = unquoted(token);
  }
  /// Starts a tree whose first operand has been read.
  void infix(std::string_view token, Form form) {
    Tree left = pop();
    open(token, form);
    stack_.back().begin = left.begin;
    adopt(std::move(left));
  }
  void operand(std::string_view /*here*/) { adopt(pop()); }
  void close(std::string_view here) {
    parser_->ascend();
    stack_.back().end = offset_of(here);
  }
  /// Drops a pair of parentheses, whose extent the tree inside them takes.
  void unwrap(std::string_view /*here*/) {
    Tree outer = pop();
    stack_.push_back(std::move(outer.operands.front()));
    stack_.back().begin = outer.begin;
    stack_.back().end = outer.end;
  }

  bool host_operand(std::string_view& rest) { return hook(parser_->dialect_.operand, rest); }
  bool host_suffix(std::string_view& rest) {
    if (!hook(parser_->dialect_.after_member, rest)) {
      return false;
    }
    std::swap(stack_.back(), stack_[stack_.size() - 2]);
    Tree member = pop();
    stack_.back().begin = member.begin;
    adopt(std::move(member));
    return true;
  }

  Tree pop() {
    Tree tree = std::move(stack_.back());
    stack_.pop_back();
    return tree;
  }

 private:
  [[nodiscard]] std::size_t offset_of(std::string_view part) const {
    return part.data() - parser_->source_.text.data();
  }

  [[nodiscard]] Tree started(std::string_view token, Form form) const {
    const std::size_t offset = offset_of(token);
    return {.form = form, .offset = offset, .begin = offset, .end = offset + token.size()};
  }

  void adopt(Tree child) {
    Tree& parent = stack_.back();
    parent.height = std::max(parent.height, child.height + 1);
    if (parent.height > nesting_limit) {
      throw parser_->source_.error(parent.offset, fmt::format("this chains more than {} operations", nesting_limit),
                                   "Split it into parts.");
    }
    parent.operands.push_back(std::move(child));
  }

  bool hook(const std::function<std::optional<Tree>(std::size_t)>& read, std::string_view& rest) {
    std::optional<Tree> tree = read ? read(offset_of(rest)) : std::nullopt;
    if (!tree) {
      return false;
    }
    rest = parser_->source_.text.substr(tree->end);
    stack_.push_back(std::move(*tree));
    return true;
  }

  Parser* parser_;
  std::vector<Tree> stack_;
};

namespace grammar {
namespace {

using namespace tokens;

template <class Rule, Form form>
using Leaf = Take<Rule, &TreeBuilder::leaf, form>;
template <class Rule, Form form>
using Open = Take<Rule, &TreeBuilder::open, form>;
template <class Rule, Form form>
using Infix = Take<Rule, &TreeBuilder::infix, form>;
template <class Rule>
using Operand = seq<Need<Rule, "a value">, Do<&TreeBuilder::operand>>;
using Close = Do<&TreeBuilder::close>;
template <class Tighter, class... Operators>
using LeftToRight = seq<Tighter, star<sor<Operators...>, Operand<Tighter>, Close>>;

struct Expression;

struct Reserved : sor<WholeWord<"and">, WholeWord<"or">, WholeWord<"not">, WholeWord<"if">, WholeWord<"then">,
                      WholeWord<"else">, WholeWord<"in">> {};
struct TwoDigits : seq<one<'-'>, peg::rep<2, peg::digit>> {};
struct FullDate : seq<opt<one<'-'>>, peg::rep_min<4, peg::digit>, TwoDigits, TwoDigits, not_at<peg::digit>> {};
struct PlainName : seq<not_at<Reserved>, Name> {};
struct Callee : seq<PlainName, at<star<peg::blank>, one<'('>>> {};

template <char Closer>
struct Items : opt<not_at<Mark<Closer>>, Operand<Expression>,
                   star<Mark<','>, not_at<Mark<Closer>>, Operand<Expression>>, opt<Mark<','>>> {};
struct Call : seq<Open<Callee, Form::call>, Mark<'('>, Items<')'>, Need<Mark<')'>, "',' or ')'">, Close> {};
struct List : seq<Open<one<'['>, Form::list>, Items<']'>, Need<Mark<']'>, "',' or ']'">, Close> {};
struct Parenthesised
    : seq<Open<one<'('>, Form::list>, Operand<Expression>, Need<Mark<')'>, "')'">, Close, Do<&TreeBuilder::unwrap>> {};
struct Conditional : seq<Open<WholeWord<"if">, Form::conditional>, Operand<Expression>, Need<Keyword<"then">, "'then'">,
                         Operand<Expression>, Need<Keyword<"else">, "'else'">, Operand<Expression>, Close> {};

struct Primary
    : sor<Leaf<Variable, Form::variable>, Leaf<FullDate, Form::date>, Leaf<Number, Form::number>,
          Leaf<QuotedText, Form::text>, Leaf<Reference, Form::reference>,
          Leaf<sor<WholeWord<"true">, WholeWord<"false">>, Form::truth>, seq<Skip, Custom<&TreeBuilder::host_operand>>,
          Parenthesised, List, Conditional, Call, Leaf<PlainName, Form::name>> {};
struct Member : seq<one<'.'>, at<Name>, Infix<Name, Form::member>, Close, opt<Custom<&TreeBuilder::host_suffix>>> {};
struct Signed : sor<seq<Primary, star<Member>>, seq<Open<one<'-'>, Form::negate>, Operand<Signed>, Close>> {};
struct Product : LeftToRight<Signed, Infix<one<'*'>, Form::multiply>, Infix<one<'/'>, Form::divide>,
                             Infix<one<'%'>, Form::remainder>> {};
struct Sum : LeftToRight<Product, Infix<one<'+'>, Form::add>, Infix<seq<one<'-'>, not_at<one<'>'>>>, Form::subtract>> {
};
struct Comparator
    : sor<Infix<seq<one<'='>, opt<one<'='>>>, Form::equal>, Infix<Exactly<"!=">, Form::unequal>,
          Infix<Exactly<"<=">, Form::at_most>, Infix<Exactly<">=">, Form::at_least>, Infix<one<'<'>, Form::less>,
          Infix<one<'>'>, Form::greater>, Infix<WholeWord<"in">, Form::contained>> {};
struct Comparison : seq<Sum, opt<Comparator, Operand<Sum>, Close>> {};
struct Negation : sor<seq<Open<WholeWord<"not">, Form::logical_not>, Operand<Negation>, Close>, Comparison> {};
struct Conjunction : LeftToRight<Negation, Infix<WholeWord<"and">, Form::logical_and>> {};
struct Expression : LeftToRight<Conjunction, Infix<WholeWord<"or">, Form::logical_or>> {};

struct NextToken : sor<Variable, Name, Number, QuotedText, peg::utf8::not_range<0, 0x1F>> {};

}  // namespace
}  // namespace grammar

Error Source::expected(std::size_t offset, std::string_view what) const {
  std::string_view rest = text.substr(offset);
  tokens::consume<tokens::Skip>(rest);
  const std::size_t start = text.size() - rest.size();
  if (rest.empty()) {
    const std::size_t last = text.find_last_not_of(" \t\r\n");
    return error(last == std::string_view::npos ? 0 : last + 1, fmt::format("expected {}, but the text ends", what));
  }
  if (!tokens::consume<grammar::NextToken>(rest)) {
    return error(start, fmt::format("expected {}, but found a byte that is not text", what), "Save it as UTF-8.");
  }
  const std::string_view found = text.substr(start, text.size() - rest.size() - start);
  std::string hint;
  if (found == "\"" || found == "`") {
    hint = "This quote is never closed.";
  } else if (found == "'" || found == "“" || found == "‘") {
    hint = "Text goes in straight double quotes.";
  }
  return error(start, fmt::format("expected {}, but found '{}'", what, found), hint);
}

bool ran_out(const Error& error) { return error.message().ends_with(", but the text ends"); }

std::optional<Tree> Parser::try_parse(std::size_t offset) {
  TreeBuilder builder{*this};
  std::string_view rest = source_.text.substr(offset);
  if (!tokens::consume<grammar::Expression>(rest, builder)) {
    return std::nullopt;
  }
  return builder.pop();
}

Tree Parser::parse(std::size_t offset) {
  std::optional<Tree> tree = try_parse(offset);
  if (!tree) {
    throw source_.expected(offset, "a value");
  }
  return std::move(*tree);
}

void Parser::descend(std::size_t offset) {
  if (++depth_ > nesting_limit) {
    throw source_.error(offset, fmt::format("this is nested more than {} deep", nesting_limit), "Split it into parts.");
  }
}

Tree parse(Source source) {
  Tree tree = Parser{source}.parse(0);
  std::string_view rest = source.text.substr(tree.end);
  tokens::consume<tokens::Skip>(rest);
  if (!rest.empty()) {
    throw source.expected(tree.end, "an operator or the end");
  }
  return tree;
}

std::string unquoted(std::string_view token) {
  if (token.starts_with('`')) {
    return std::string{token.substr(1, token.size() - 2)};
  }
  if (!token.starts_with('"')) {
    return std::string{token};
  }
  std::string text;
  for (std::size_t at = 1; at + 1 < token.size(); ++at) {
    char letter = token[at];
    if (letter == '\\' && std::string_view{"\"\\nt"}.find(token[at + 1]) != std::string_view::npos) {
      letter = token[++at];
      letter = letter == 'n' ? '\n' : letter;
      letter = letter == 't' ? '\t' : letter;
    }
    text += letter;
  }
  return text;
}

}  // namespace hearsay::expr
