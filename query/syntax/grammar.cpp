#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "core/expr/tokens.h"
#include "query/sift.h"
#include "query/syntax/builder.h"
#include "query/syntax/script.h"

namespace hearsay::sift {
namespace grammar {
namespace {

using namespace expr::tokens;
using expr::tokens::Mark;
using expr::tokens::Name;
using expr::tokens::Reference;
using expr::tokens::Variable;
using Builder = ScriptBuilder;
using Shape = sift::Clause::Shape;

template <Literal... Words>
struct AnyKeyword : seq<Skip, sor<WholeWord<Words>...>> {};
template <class Rule, Literal What>
struct CommaList : seq<Need<Rule, What>, star<Mark<','>, Need<Rule, What>>> {};

// Values.

struct Expression : Custom<&Builder::expression> {};
/// An event or a spell, where a whole expression would swallow the `and` or the comparison after it.
struct Point
    : seq<sor<Take<Variable, &Builder::leaf, Form::variable>, Take<Reference, &Builder::leaf, Form::reference>>,
          star<one<'.'>, Take<Name, &Builder::member>>> {};
struct ShortDate : seq<opt<one<'-'>>, Digits, peg::rep_max<2, one<'-'>, Digits>> {};
struct Instant : Need<sor<Point, Take<ShortDate, &Builder::leaf, Form::date>>, "an event or a date"> {};

template <Literal Singular, Unit unit>
using UnitWord = Take<seq<Exactly<Singular>, opt<one<'s'>>, not_at<WordLetter>>, &Builder::window_unit, unit>;
struct Window
    : seq<Keyword<"within">, Need<Take<seq<Digits, not_at<one<'.'>>>, &Builder::window_count>, "a whole number">,
          Need<sor<UnitWord<"day", Unit::days>, UnitWord<"month", Unit::months>, UnitWord<"year", Unit::years>,
                   UnitWord<"step", Unit::steps>>,
               "days, months, years or steps">> {};

// Calls.

struct KindName : seq<opt<one<'@'>>, Name> {};
struct FieldAhead : at<Skip, Name, Mark<':'>> {};
struct ExpressionWord : AnyKeyword<"floor", "ceil", "round", "abs", "sqrt", "min", "max", "clamp", "length", "count",
                                   "sum", "mean", "if", "not"> {};
struct CallAhead
    : at<sor<seq<Skip, Variable, Mark<':'>>, Mark<'@'>, seq<ExpressionWord, Mark<'('>, sor<FieldAhead, Mark<')'>>>,
             seq<not_at<ExpressionWord>, Skip, Name, sor<Mark<'|'>, seq<opt<one<'+'>>, Mark<'('>>>>>> {};
/// `person:12` is an entity here. If it was a field and a number, the binder finds that out.
struct ReferenceAhead : at<Skip, Reference, sor<Mark<','>, Mark<')'>>> {};
struct Argument
    : seq<sor<seq<not_at<ReferenceAhead>, FieldAhead, Take<Name, &Builder::field>, Mark<':'>>, Do<&Builder::field>>,
          Need<Expression, "a value">, Do<&Builder::argument>> {};
struct Arguments : opt<not_at<Mark<')'>>, Argument, star<Mark<','>, not_at<Mark<')'>>, Argument>, opt<Mark<','>>> {};
struct Label : seq<at<Skip, Variable, Mark<':'>>, Point, Mark<':'>, Do<&Builder::label>> {};
struct CalledName : Need<Take<KindName, &Builder::called_name>, "an event, a fact or a pattern"> {};
struct Timing
    : sor<seq<Take<WholeWord<"at">, &Builder::tense, Tense::at>, Instant, Do<&Builder::when>>,
          seq<Take<WholeWord<"during">, &Builder::tense, Tense::during>, Need<Point, "a spell">, Do<&Builder::when>>,
          Take<WholeWord<"ever">, &Builder::tense, Tense::ever>> {};
struct Call : seq<Skip, Do<&Builder::open_call>, opt<Label>, CalledName, star<Mark<'|'>, CalledName>,
                  opt<Take<one<'+'>, &Builder::chain>>, Need<Mark<'('>, "'('">, Arguments,
                  Need<Mark<')'>, "',' or ')'">, star<Timing>, Do<&Builder::close_call>> {};

// Clauses.

struct Clause;
template <Shape shape>
using Is = Do<&Builder::shape, shape>;
template <class Rule>
using AsClause = seq<Skip, Do<&Builder::open_clause>, Rule, Do<&Builder::close_clause>>;
struct ClausesEnd : sor<Mark<'}'>, Mark<';'>, seq<Skip, peg::eof>,
                        seq<not_at<CallAhead>, AnyKeyword<"notable", "tell", "order", "limit">>> {};
struct Clauses : seq<Clause, star<Mark<','>, not_at<ClausesEnd>, Clause>, opt<Mark<','>>> {};
struct Braced : seq<Mark<'{'>, Do<&Builder::open_group>, Clauses, Need<Mark<'}'>, "',' or '}'">> {};
struct InnerGroup : seq<Braced, Do<&Builder::close_inner_group>> {};
struct EventOperand : seq<Need<Point, "an event, such as ?e">, Do<&Builder::operand>> {};

struct Then : seq<Keyword<"then">, opt<not_at<Keyword<"next">, Mark<'('>>, Take<WholeWord<"next">, &Builder::next>>,
                  Call, opt<Window, star<Timing>, Do<&Builder::close_call>>> {};
struct Sequence : seq<CallAhead, Is<Shape::calls>, Call, star<Then>> {};
struct Unless : seq<Keyword<"unless">, Call,
                    Need<sor<seq<Keyword<"between">, Is<Shape::unless_between>, EventOperand,
                                 Need<Keyword<"and">, "'and'">, EventOperand>,
                             seq<Keyword<"after">, Is<Shape::unless_after>, EventOperand, opt<Window>>,
                             seq<Keyword<"before">, Is<Shape::unless_before>, EventOperand, opt<Window>>>,
                         "'between', 'after' or 'before'">> {};
struct Unbraced : seq<CallAhead, Do<&Builder::open_group>, AsClause<Sequence>, Do<&Builder::close_inner_group>> {};
struct Negation : seq<Keyword<"not">, at<sor<Mark<'{'>, CallAhead>>, Is<Shape::negation>, sor<InnerGroup, Unbraced>> {};
struct Choice : seq<at<Mark<'{'>>, Is<Shape::choice>, InnerGroup, star<Keyword<"or">, Need<InnerGroup, "'{'">>> {};
struct Effect : sor<seq<Take<WholeWord<"_">, &Builder::leaf, Form::name>, Do<&Builder::operand>>, EventOperand> {};
struct Relation : sor<seq<Keyword<"before">, Is<Shape::before>, EventOperand, opt<Window>>,
                      seq<Keyword<"after">, Is<Shape::after>, EventOperand, opt<Window>>,
                      seq<Keyword<"during">, Is<Shape::during>, Need<Point, "a spell">, Do<&Builder::operand>>,
                      seq<Keyword<"causes">, Is<Shape::causes>, Effect,
                          opt<Keyword<"as">, Need<Take<Name, &Builder::role>, "a role">>>,
                      seq<Keyword<"leads">, Need<Keyword<"to">, "'to'">, Is<Shape::leads_to>, Effect>> {};
struct Condition : seq<Expression, Do<&Builder::operand>, opt<Relation>> {};
struct Clause : AsClause<Need<sor<Sequence, Unless, Negation, Choice, Condition>, "a clause">> {};

// Definitions and queries.

template <Builder::List list>
struct Item : seq<Expression, Do<&Builder::item, list>> {};
struct Notable : seq<Item<Builder::List::notable>,
                     opt<Keyword<"as">, Need<Take<QuotedText, &Builder::alias>, "words in quotes">>> {};
struct Remarks : star<sor<seq<Keyword<"notable">, Need<Notable, "a value">,
                              star<Mark<','>, not_at<ClausesEnd>, Need<Notable, "a value">>>,
                          seq<Keyword<"tell">, Need<Take<QuotedText, &Builder::tell>, "a sentence in quotes">>>,
                      opt<Mark<','>>> {};
struct Story : seq<Do<&Builder::open_group>, Clauses, Do<&Builder::close_story>, Remarks> {};

struct Parameter : Take<Variable, &Builder::parameter> {};
struct Symmetric : seq<Mark<'{'>, Do<&Builder::open_symmetry>, CommaList<Parameter, "a parameter, such as ?p">,
                       Need<Mark<'}'>, "',' or '}'">, Do<&Builder::close_symmetry>> {};
template <class Each>
struct Head : seq<Need<Take<Name, &Builder::declared_name>, "a name">, Need<Mark<'('>, "'('">,
                  opt<not_at<Mark<')'>>, CommaList<Each, "a parameter, such as ?p">>, Need<Mark<')'>, "',' or ')'">> {};
struct Pattern : seq<Take<WholeWord<"pattern">, &Builder::declaration, false>, Head<sor<Symmetric, Parameter>>,
                     Need<Mark<'{'>, "'{'">, Story, Need<Mark<'}'>, "',' or '}'">> {};
struct Boundary : AsClause<seq<Is<Shape::calls>, Call>> {};
struct Boundaries : seq<Do<&Builder::open_group>, Boundary, star<Keyword<"or">, Boundary>> {};
struct Fact
    : seq<Take<WholeWord<"fact">, &Builder::declaration, true>, Head<Parameter>, Need<Keyword<"from">, "'from'">,
          Boundaries, Do<&Builder::close_story>, opt<Keyword<"until">, Boundaries, Do<&Builder::close_until>>> {};

struct Column : seq<not_at<Keyword<"where">>, Item<Builder::List::columns>,
                    opt<Keyword<"as">, Need<Take<Variable, &Builder::alias>, "a variable">>> {};
struct SortKey
    : seq<Item<Builder::List::order>, opt<Take<sor<WholeWord<"desc">, WholeWord<"asc">>, &Builder::direction>>> {};
struct Find : seq<Take<WholeWord<"find">, &Builder::find>, CommaList<Column, "a column, such as ?p">,
                  Need<Keyword<"where">, "',' or 'where'">, Story,
                  opt<Keyword<"order">, Need<Keyword<"by">, "'by'">, CommaList<SortKey, "something to sort by">>,
                  opt<Keyword<"limit">, Need<Take<Digits, &Builder::limit>, "a whole number">>, opt<Mark<';'>>,
                  Need<seq<Skip, peg::eof>, "',', 'order by', 'limit' or the end of the query">> {};
struct Explain : seq<Take<WholeWord<"explain">, &Builder::wish, Wish::explain>,
                     opt<Take<WholeWord<"analyze">, &Builder::wish, Wish::analyze>>> {};
struct Program : seq<star<sor<seq<sor<Pattern, Fact>, Do<&Builder::close_declaration>>, Explain, Mark<';'>>>,
                     Need<sor<Find, seq<Skip, peg::eof>>, "'pattern', 'fact' or 'find'">> {};

// What Sift adds to expressions.

struct AtTime : seq<Keyword<"at">, Instant> {};
struct NoOperand : sor<Mark<'{'>, Mark<','>, Mark<')'>, Mark<'}'>> {};
struct AggregateWord
    : sor<seq<WholeWord<"count">, not_at<Mark<')'>>>,
          seq<sor<WholeWord<"sum">, WholeWord<"mean">, WholeWord<"min">, WholeWord<"max">>, not_at<NoOperand>>> {};
struct CountOperand : at<sor<Mark<'?'>, Mark<'('>, seq<ExpressionWord, Mark<'('>>>> {};
struct PlainWord : seq<not_at<ExpressionWord>, Word, peg::eof> {};

}  // namespace
}  // namespace grammar

namespace {

using expr::tokens::consume;

/// Whether the text starts with parentheses that hold a comma of their own: `min(?a, ?b)` is no aggregate.
bool starts_with_arguments(std::string_view text) {
  int depth = 0;
  for (const char letter : text.substr(std::min(text.find_first_not_of(" \t"), text.size()))) {
    depth += (letter == '(' || letter == '{' ? 1 : 0) - (letter == ')' || letter == '}' ? 1 : 0);
    if (depth == 0 || (depth == 1 && letter == ',')) {
      break;
    }
  }
  return depth == 1 && !text.substr(text.find_first_not_of(" \t")).starts_with('{');
}

class ScriptReader {
 public:
  explicit ScriptReader(Script& script)
      : script_(&script),
        builder_(script, {.operand = [this](std::size_t offset) { return aggregate(offset); },
                          .after_member = [this](std::size_t offset) { return time(offset); }}) {}

  void read() {
    std::string_view rest = script_->source().text;
    consume<grammar::Program>(rest, builder_);
  }

 private:
  std::optional<Tree> time(std::size_t offset) {
    std::string_view rest = script_->source().text.substr(offset);
    if (!consume<grammar::AtTime>(rest, builder_)) {
      return std::nullopt;
    }
    Tree when = builder_.take_value();
    Tree tree{.form = Form::extension, .offset = when.begin, .end = when.end, .text = "at"};
    tree.operands.push_back(std::move(when));
    return tree;
  }

  std::optional<Tree> aggregate(std::size_t offset) {
    std::string_view rest = script_->source().text.substr(offset);
    if (!consume<grammar::AggregateWord>(rest) || starts_with_arguments(rest)) {
      return std::nullopt;
    }
    Tree tree{.form = Form::extension, .offset = offset, .begin = offset, .number = -1};
    tree.text = script_->file.text.substr(offset, builder_.offset_of(rest) - offset);
    builder_.open_group(rest);  // Only so that it counts towards the limit on nesting.
    if (tree.text != "count" || consume<grammar::CountOperand>(rest)) {
      if (!builder_.expression(rest)) {
        builder_.expected(rest, "a value");
      }
      tree.operands.push_back(builder_.take_value());
    }
    builder_.take_group();
    if (consume<grammar::Braced>(rest, builder_)) {
      tree.number = static_cast<double>(script_->aggregated.size());
      script_->aggregated.push_back(builder_.take_group());
    }
    tree.end = builder_.offset_of(rest);
    return tree;
  }

  Script* script_;
  ScriptBuilder builder_;
};

}  // namespace

std::shared_ptr<const Script> parse_script(SourceFile file, bool is_stock) {
  if (file.text.size() > script_byte_limit) {
    throw Error{"this program is longer than the limit of 1 MiB", {}, {.file = file.name}};
  }
  // Line ends of any system, so that a comment always stops at one.
  absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}}, &file.text);
  auto script = std::make_shared<Script>(Script{.file = std::move(file), .is_stock = is_stock});
  ScriptReader{*script}.read();
  return script;
}

Completeness completeness(std::string_view text) {
  try {
    const auto script = parse_script({"", std::string{text}});
    if (script->find) {
      const std::size_t last = text.find_last_not_of(" \t\r\n");
      return text[last] == ',' ? Completeness::unfinished : Completeness::query;
    }
    return script->wish == Wish::rows ? Completeness::definitions : Completeness::unfinished;
  } catch (const Error& error) {
    return expr::ran_out(error) ? Completeness::unfinished : Completeness::malformed;
  }
}

std::vector<std::string> keywords() {
  return absl::StrSplit(
      "after analyze and any as asc at before between by causes count days desc distinct during else ever explain fact "
      "false find floor from if in leads limit max mean min months next not notable or order pattern steps sum "
      "surprise tell then to true unless until where with within years",
      ' ');
}

std::string spelled(std::string_view name) {
  std::string_view rest = name;
  const bool is_plain = consume<grammar::PlainWord>(rest) && std::ranges::count(keywords(), name) == 0;
  return is_plain ? std::string{name} : fmt::format("`{}`", name);
}

}  // namespace hearsay::sift
