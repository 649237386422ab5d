:- encoding(utf8).
:- module(translate_python, [python_text/3]).

/** <module> Python syntax trees as text

Statements

    line(Line, Simple)          Line is the Botalk line to note at its end, or none
    suite(Line, Header, Body)
    comment(Text)   blank

    Simple: do(E)  assign(Name, E)  step(Name, Op)  return(E)  yield(E)  decorate(E)  import(From, Names)  word(Atom)
    Header: if(E)  elif(E)  else  while(E)  for(Name, E)  with(E)  def(Name, Parameters)

Expressions

    id(Name)  runtime(Name)  number(N)  string(Text)  call(E, [E])  list([E])  tuple([E])  dict([pair(E, E)])
    keyword(Name, E)  attribute(E, Name)  infix(Op, E, E)  chain(and or or, [E])  not(E)  minus(E)  lambda(E)
*/

line_width(100).

%!  python_text(+Statements, +IndentWidth, -Text) is det.
python_text(Statements, IndentWidth, Text) :-
    format(atom(Unit), '~t~*|', [IndentWidth]),
    phrase(statements(Statements, margin('', Unit)), Pieces),
    atomics_to_string(Pieces, Text).

atomics_to_string(Pieces, Text) :-
    atomic_list_concat(Pieces, Atom),
    atom_string(Atom, Text).

statements([], _) --> [].
statements([Statement|Statements], Margin) --> statement(Statement, Margin), statements(Statements, Margin).

statement(blank, _) --> ['\n'].
statement(comment(Text), margin(Indent, _)) --> [Indent, '# ', Text, '\n'].
statement(line(Line, Simple), Margin) -->
    { simple(Simple, Before, Expression) },
    wrapped(Expression, Before, '', Line, Margin).
statement(suite(Line, Header, Body), Margin) -->
    { header(Header, Before, Expression), deeper(Margin, Inner) },
    wrapped(Expression, Before, ':', Line, Margin),
    (   { Body == [] }
    ->  statement(line(none, word(pass)), Inner)
    ;   statements(Body, Inner)
    ).

simple(do(E), [], E).
simple(assign(Name, E), [Name, ' = '], E).
simple(step(Name, Op), [Name, ' ', Op, '= '], number(1)).
simple(return(E), ['return '], E).
simple(yield(E), ['yield '], E).
simple(decorate(E), ['@'], E).
simple(import(From, Names), ['from ', From, ' import '], tuple(Ids)) :- maplist(id, Names, Ids).
simple(word(Word), [], id(Word)).

header(if(E), ['if '], E).
header(elif(E), ['elif '], E).
header(else, [], id(else)).
header(while(E), ['while '], E).
header(for(Name, E), ['for ', Name, ' in '], E).
header(with(E), ['with '], E).
header(def(Name, Parameters), ['def '], call(id(Name), Ids)) :- maplist(id, Parameters, Ids).

id(Name, id(Name)).

deeper(margin(Indent, Unit), margin(Inner, Unit)) :- atom_concat(Indent, Unit, Inner).

%   An expression on one line if it fits; else its parts, one a line.
wrapped(Expression, Before, After, Line, Margin) -->
    { Margin = margin(Indent, _),
      append([Indent|Before], Rest, Pieces),
      phrase(expression(Expression), Rest, [After]),
      atomic_list_concat(Pieces, Flat),
      atom_length(Flat, Width),
      line_width(Widest) },
    (   { Width > Widest, phrase(opening(Expression, Close, Parts), Opening) }
    ->  [Indent], pieces(Before), pieces(Opening), line_end(Line),
        { deeper(Margin, Inner) },
        parts(Parts, Inner),
        [Indent, Close, After, '\n']
    ;   [Flat], line_end(Line)
    ).

opening(call(Function, [A|As]), ')', items([A|As])) --> expression(Function), ['('].
opening(list([A|As]), ']', items([A|As])) --> ['['].
opening(tuple([A|As]), ')', items([A|As])) --> ['('].
opening(dict([A|As]), '}', items([A|As])) --> ['{'].
opening(chain(Op, Operands), ')', operands(Operands, [], Op)) --> ['('].
opening(pair(Key, E), Close, Parts) --> expression(Key), [': '], opening(E, Close, Parts).
opening(keyword(Name, E), Close, Parts) --> [Name, '='], opening(E, Close, Parts).
opening(lambda(E), Close, Parts) --> ['lambda: '], opening(E, Close, Parts).

parts(items([]), _) --> !.
parts(items([Item|Items]), Margin) -->
    wrapped(Item, [], ',', none, Margin),
    parts(items(Items), Margin).
parts(operands([], _, _), _) --> !.
parts(operands([Operand|Operands], Before, Op), Margin) -->
    { Operand = chain(_, _) -> Shown = tight(Operand) ; Shown = Operand },
    wrapped(Shown, Before, '', none, Margin),
    parts(operands(Operands, [Op, ' '], Op), Margin).

line_end(none) --> !, ['\n'].
line_end(Line) --> ['  # line ', Line, '\n'].

pieces(Pieces, List, Tail) :- append(Pieces, Tail, List).

expression(id(Name)) --> [Name].
expression(runtime(Name)) --> [Name].
expression(number(Number)) --> [Number].
expression(string(Text)) --> ['"'], string_body(Text), ['"'].
expression(call(Function, Arguments)) --> expression(Function), ['('], commas(Arguments), [')'].
expression(list(Items)) --> ['['], commas(Items), [']'].
expression(tuple(Items)) --> ['('], commas(Items), ( { Items = [_] } -> [',)'] ; [')'] ).
expression(dict(Pairs)) --> ['{'], commas(Pairs), ['}'].
expression(pair(Key, Value)) --> expression(Key), [': '], expression(Value).
expression(keyword(Name, E)) --> [Name, '='], expression(E).
expression(attribute(E, Name)) --> expression(E), ['.', Name].
expression(lambda(E)) --> ['lambda: '], expression(E).
expression(not(E)) --> ['not '], operand(E, 3).
expression(minus(E)) --> ['-'], operand(E, 8).
expression(tight(E)) --> ['('], expression(E), [')'].
expression(chain(Op, [First|Rest])) --> operand(First, 3), chained(Rest, Op).
expression(infix(Op, Left, Right)) -->
    { binding_power(Op, Power), Above is Power + 1, ( Power =:= 4 -> Least = Above ; Least = Power ) },
    operand(Left, Least), [' ', Op, ' '], operand(Right, Above).

chained([], _) --> [].
chained([E|Es], Op) --> [' ', Op, ' '], operand(E, 3), chained(Es, Op).

operand(E, Least) -->
    (   { power(E, Power), Power < Least }
    ->  expression(tight(E))
    ;   expression(E)
    ).

power(chain(_, _), 1).
power(not(_), 3).
power(infix(Op, _, _), Power) :- binding_power(Op, Power).
power(minus(_), 7).

binding_power(Op, Power) :-
    (   memberchk(Op, ['+', '-']) -> Power = 5
    ;   Op == '%' -> Power = 6
    ;   Power = 4
    ).

commas([]) --> [].
commas([E|Es]) --> expression(E), ( { Es == [] } -> [] ; [', '], commas(Es) ).

string_body(Text) -->
    { string_codes(Text, Codes) },
    (   { plain_codes(Codes) }
    ->  [Text]
    ;   escaped(Codes)
    ).

plain_codes([]).
plain_codes([Code|Codes]) :- plain(Code), plain_codes(Codes).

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
