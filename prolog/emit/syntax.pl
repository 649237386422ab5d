:- encoding(utf8).
:- module(emit_syntax, [expression//2, opening//4]).

/** <module> Expressions of the core in Python's syntax, as lists of pieces of text

Python's truth is Botalk's for every kind of value, so `not`, `and` and `or` need no call.
*/

%!  expression(+Expr, +Names)// is det.
expression(E, Names) -->
    (   form(E, Names)
    ->  []
    ;   { get_assoc(E, Names, Python) },
        [Python]
    ).

form(me, _) --> [me].
form(module, _) --> [module].
form(it, _) --> [it__].
form(globals, _) --> [globals].
form(null, _) --> ['None'].
form(boolean(Truth), _) --> ( { Truth == true } -> ['True'] ; ['False'] ).
form(number(Number), _) --> [Number].
form(string(Text), _) --> ['"'], string_body(Text), ['"'].
form(spelling(Name), Names) --> ['"'], expression(Name, Names), ['"'].
form(list(Items), Names) --> ['['], commas(Items, Names), [']'].
form(tuple(Items), Names) --> ['('], commas(Items, Names), ( { Items = [_] } -> [',)'] ; [')'] ).
form(record(Pairs), Names) --> ['{'], commas(Pairs, Names), ['}'].
form(pair(Key, E), Names) --> expression(Key, Names), [': '], expression(E, Names).
form(call(Function, Arguments), Names) --> expression(Function, Names), ['('], commas(Arguments, Names), [')'].
form(passes(Taker, E, Steps), Names) -->
    opening(passes(Taker, E, Steps), Names, _, Close), expression(E, Names), foldl(spaced(Names), Steps), [Close].
form(for(Name, E), Names) --> ['for '], expression(Name, Names), [' in '], { iterable(E, Plain) }, expression(Plain, Names).
form(let(Name, E), Names) --> form(for(Name, list([E])), Names).
form(when(E), Names) --> ['if '], operand(E, 1, Names).
form(either([Guard|Guards], Then, Else), Names) -->
    expression(Then, Names), [' if '], expression(Guard, Names), chained(Guards, and, Names),
    [' else '], expression(Else, Names).
form(otherwise(E), Names) --> ['else '], expression(E, Names).
form(has_type(E, Types), Names) --> ['type('], expression(E, Names), [') in '], expression(Types, Names).
form(kept(E), Names) --> form(it, Names), [' := '], expression(E, Names).
form(named(Keyword, E), Names) --> [Keyword, =], expression(E, Names).
form(later(E), Names) --> ['lambda: '], expression(E, Names).
form(result_of(E), Names) --> ['(yield '], expression(E, Names), [')'].
form(slot(E, Name), Names) --> expression(E, Names), ['.', Name].
form(belief_entry(E, Key), Names) --> expression(E, Names), ['.data.get('], expression(Key, Names), [')'].
form(truth(E), Names) --> ['bool('], expression(E, Names), [')'].
form(is_null(E), Names) --> operand(E, 5, Names), [' is None'].
form(not(is_null(E)), Names) --> operand(E, 5, Names), [' is not None'].
form(not(E), Names) --> ['not '], operand(E, 3, Names).
form(minus(E), Names) --> [-], operand(E, 8, Names).
form(chain(Op, [First|Rest]), Names) --> operand(First, 3, Names), chained(Rest, Op, Names).
form(primitive(Op, Left, Right), Names) -->
    % Python would read `A < B < C` as one comparison.
    { power(primitive(Op, _, _), Power), Above is Power + 1, ( Power =:= 4 -> Least = Above ; Least = Power ) },
    operand(Left, Least, Names), [' ', Op, ' '], operand(Right, Above, Names).
form(bracketed(E), Names) --> ['('], expression(E, Names), [')'].
form(import_as(Name, Alias), _) --> ( { Name == Alias } -> [Name] ; [Name, ' as ', Alias] ).

%!  opening(+Expr, +Names, -Parts, -Close)// is semidet.
%   Where an expression can be broken over lines: its start, the parts that each get a line, and its end.
opening(call(Function, [A|As]), Names, items([A|As]), ')') --> expression(Function, Names), ['('].
opening(result_of(E), Names, Parts, '))') --> ['(yield '], opening(E, Names, Parts, ')').
opening(passes(list, E, Steps), _, lines([E|Steps]), ']') --> !, ['['].
opening(passes(Taker, E, Steps), Names, lines([E|Steps]), ')') --> expression(Taker, Names), ['('].
opening(for(Name, E), Names, Parts, Close) -->
    ['for '], expression(Name, Names), [' in '], { iterable(E, Plain) }, opening(Plain, Names, Parts, Close).
opening(let(Name, E), Names, Parts, Close) --> opening(for(Name, list([E])), Names, Parts, Close).
opening(when(E), Names, Parts, Close) --> ['if '], opening(E, Names, Parts, Close).
opening(either(Guards, Then, Else), _, lines([Then, when(Test), otherwise(Else)]), ')') -->
    ['('], { Guards = [Test] -> true ; Test = chain(and, Guards) }.
opening(bracketed(E), Names, Parts, Close) --> { E = either(_, _, _) ; E = primitive(_, _, _) }, opening(E, Names, Parts, Close).
opening(truth(E), _, items([E]), ')') --> ['bool('].
opening(list([A|As]), _, items([A|As]), ']') --> ['['].
opening(tuple([A|As]), _, items([A|As]), ')') --> ['('].
opening(record([A|As]), _, items([A|As]), '}') --> ['{'].
opening(chain(Op, Operands), _, operands(Operands, [], Op), ')') --> ['('].
opening(primitive(Op, Left, Right), _, operands(Operands, [], Op), ')') -->
    ['('], { maplist(set_off, [Left, Right], Operands) }.
opening(pair(Key, E), Names, Parts, Close) --> expression(Key, Names), [': '], opening(E, Names, Parts, Close).
opening(named(Keyword, E), Names, Parts, Close) --> [Keyword, =], opening(E, Names, Parts, Close).
opening(later(E), Names, Parts, Close) --> ['lambda: '], opening(E, Names, Parts, Close).

set_off(E, Shown) :- ( power(E, _) -> Shown = bracketed(E) ; Shown = E ).

%   Python allows no `:=` anywhere in what a comprehension iterates over, so there the runtime does the guarding.
iterable(either([has_type(kept(Value), _)|_], _, call(Function, Operands)), Plain) :- !,
    selectchk(it, Operands, Value, Arguments),
    iterable(call(Function, Arguments), Plain).
iterable(E, Plain) :- compound(E), !,
    compound_name_arguments(E, Form, Parts),
    maplist(iterable, Parts, PlainParts),
    compound_name_arguments(Plain, Form, PlainParts).
iterable(E, E).

commas([], _) --> [].
commas([E|Es], Names) --> expression(E, Names), ( { Es == [] } -> [] ; [', '], commas(Es, Names) ).

spaced(Names, E) --> [' '], expression(E, Names).

chained([], _, _) --> [].
chained([E|Es], Op, Names) --> [' ', Op, ' '], operand(E, 3, Names), chained(Es, Op, Names).

operand(E, Least, Names) -->
    (   { power(E, Power), Power < Least }
    ->  form(bracketed(E), Names)
    ;   expression(E, Names)
    ).

%   How tightly an operator binds.
power(either(_, _, _), 0).
power(chain(_, _), 1).
power(not(_), 3).
power(is_null(_), 4).
power(primitive(Op, _, _), Power) :- ( memberchk(Op, [+, -]) -> Power = 5 ; memberchk(Op, [*, '%']) -> Power = 6 ; Power = 4 ).
power(minus(_), 7).

string_body(Text) -->
    { string_codes(Text, Codes) },
    (   { plain_codes(Codes) }
    ->  [Text]
    ;   escaped(Codes)
    ).

%   Most codes are small letters, which are told without a call.
plain_codes([]).
plain_codes([Code|Codes]) :- ( Code >= 0'a, Code =< 0'z -> true ; plain(Code) ), plain_codes(Codes).

plain(Code) :- Code < 0x7f, !, Code >= 0x20, Code =\= 0'\\, Code =\= 0'".
plain(Code) :- \+ ( invisible(From, To), between(From, To, Code) ).

%   Controls, and characters that break a line or turn it round in an editor.
invisible(0x7f, 0xa0).
invisible(0x2028, 0x202f).
invisible(0x2066, 0x2069).
invisible(0xfeff, 0xfeff).

escaped([]) --> [].
escaped([Code|Codes]) --> { escape(Code, Piece) }, [Piece], escaped(Codes).

escape(Code, Piece) :- plain(Code), !, char_code(Piece, Code).
escape(0'\\, '\\\\') :- !.
escape(0'", '\\"') :- !.
escape(0'\n, '\\n') :- !.
escape(0'\t, '\\t') :- !.
escape(Code, Piece) :- format(atom(Piece), '\\u~|~`0t~16r~4+', [Code]).
