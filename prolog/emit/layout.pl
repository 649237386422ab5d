:- encoding(utf8).
:- module(emit_layout, [statements//2, filled//4]).
:- use_module(syntax).

/** <module> Statements as lines of Python

A Page is page(Indent, Unit, Names): the spaces before each line, those of one more level, and the Python names.
*/

line_width(100).

%!  statements(+Statements, +Page)// is det.
statements([], _) --> [].
statements([Statement|Statements], Page) --> statement(Statement, Page), !, statements(Statements, Page).

statement(blank, _) --> [''-none].
statement(import(From, Imports), Page) --> wrapped(['from ', From, ' import '], tuple(Imports), '', none, Page).
statement(registered(E, Function), Page) --> wrapped([@], E, '', none, Page), statement(Function, Page).
statement(function(Name, Parameters, Body), Page) --> suite(['def '], call(Name, Parameters), none, Body, Page).
statement(do(Line, result_of(E)), Page) --> statement(wait(Line, E), Page).
statement(do(Line, E), Page) --> wrapped([], E, '', Line, Page).
statement(assign(Line, Name, result_of(E)), Page) -->
    { spelling(Name, Page, Text) },
    wrapped([Text, ' = yield '], E, '', Line, Page).
statement(assign(Line, Name, E), Page) --> { spelling(Name, Page, Text) }, wrapped([Text, ' = '], E, '', Line, Page).
statement(step(Line, Name, Op), Page) --> { spelling(Name, Page, Text) }, line([Text, ' ', Op, '= 1'], Line, Page).
statement(if(Branches, Else), Page) --> branches(Branches, 'if ', Page), otherwise(Else, Page).
statement(while(Line, E, Body), Page) --> suite(['while '], E, Line, Body, Page).
statement(each(Line, Name, E, Body), Page) -->
    { spelling(Name, Page, Text) },
    suite(['for ', Text, ' in '], E, Line, Body, Page).
statement(break(Line), Page) --> line([break], Line, Page).
statement(continue(Line), Page) --> line([continue], Line, Page).
statement(return(Line, none), Page) --> line([return], Line, Page).
statement(return(Line, E), Page) --> wrapped(['return '], E, '', Line, Page).
statement(wait(Line, E), Page) --> wrapped(['yield '], E, '', Line, Page).
statement(guarded(E, Body), Page) --> suite(['with '], E, none, Body, Page).

branches([], _, _) --> [].
branches([branch(Line, E, Body)|Branches], Keyword, Page) -->
    suite([Keyword], E, Line, Body, Page),
    branches(Branches, 'elif ', Page).

otherwise(none, _) --> !.
otherwise(Body, Page) --> line(['else:'], none, Page), body(Body, Page).

suite(Before, E, Line, Body, Page) --> wrapped(Before, E, :, Line, Page), body(Body, Page).

body(Body, Page) -->
    { deeper(Page, Inner) },
    ( { Body == [] } -> line([pass], none, Inner) ; statements(Body, Inner) ).

spelling(Name, page(_, _, Names), Text) :- expression(Name, Names, [Text], []).

deeper(page(Indent, Unit, Names), page(Inner, Unit, Names)) :- atom_concat(Indent, Unit, Inner).

line(Pieces, Line, page(Indent, _, _)) --> { atomics_to_string([Indent|Pieces], Text) }, [Text-Line].

fits(Text) :- string_length(Text, Width), line_width(Widest), Width =< Widest.

%   An expression on one line if it fits; else its parts, one a line.
wrapped(Before, E, After, Line, Page) -->
    { Page = page(Indent, _, Names),
      append(Before, Rest, Pieces),
      expression(E, Names, Rest, [After]),
      atomics_to_string([Indent|Pieces], Flat) },
    (   { \+ fits(Flat), phrase(opening(E, Names, Parts, Close), Opening) }
    ->  { append(Before, Opening, First), deeper(Page, Inner) },
        line(First, Line, Page),
        parts(Parts, Inner),
        line([Close, After], none, Page)
    ;   [Flat-Line]
    ).

parts(items([]), _) --> !.
parts(items([Item|Items]), Page) -->
    wrapped([], Item, ',', none, Page),
    parts(items(Items), Page).
parts(lines([]), _) --> !.
parts(lines([Part|Parts]), Page) -->
    wrapped([], Part, '', none, Page),
    parts(lines(Parts), Page).
parts(operands([], _, _), _) --> !.
parts(operands([Operand|Operands], Before, Op), Page) -->
    { ( Operand = chain(_, _) ; Operand = either(_, _, _) ) -> Shown = bracketed(Operand) ; Shown = Operand },
    wrapped(Before, Shown, '', none, Page),
    parts(operands(Operands, [Op, ' '], Op), Page).

%!  filled(+Open, +Items, +Close, +Page)// is det.
%   Short items, as many on a line as fit.
filled(Open, Items, Close, Page) -->
    { atomic_list_concat(Items, ', ', Inside), atomics_to_string([Open, Inside, Close], Flat) },
    (   { fits(Flat) }
    ->  [Flat-none]
    ;   { deeper(Page, page(Indent, _, _)), Items = [First|Rest], atomics_to_string([Indent, First, ','], Start) },
        [Open-none], rows(Rest, Start, Indent), [Close-none]
    ).

rows([], Row, _) --> [Row-none].
rows([Item|Items], Row, Indent) -->
    (   { atomics_to_string([Row, ' ', Item, ','], Longer), fits(Longer) }
    ->  rows(Items, Longer, Indent)
    ;   { atomics_to_string([Indent, Item, ','], Next) },
        [Row-none], rows(Items, Next, Indent)
    ).
