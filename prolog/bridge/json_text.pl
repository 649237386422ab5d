:- encoding(utf8).
:- module(json_text, [write_json/1]).

/** <module> Answers as JSON text

A value is an integer, a text, a list, boolean(B), object(Key-Value pairs), an error or warning of problems.pl,
or term(T): a text that reads back as T. A text may be given as Format-Arguments.
*/

write_json(Value) :- integer(Value), !, write(Value).
write_json(Values) :- is_list(Values), !, write('['), separated(Values, write_json), write(']').
write_json(object(Pairs)) :- !, write('{'), separated(Pairs, write_pair), write('}').
write_json(boolean(Value)) :- !, write(Value).
write_json(term(Term)) :- !, format(string(Text), "~k", [Term]), write_json(Text).
write_json(Problem) :-
    Problem =.. [Severity, Code, at(From, To, _), Message, Extras], !,
    findall(Hint, member(hint(Hint), Extras), Hints),
    findall([Start, End, Text], member(label(at(Start, End, _), Text), Extras), Labels),
    findall([Start, End, Text], member(fix(at(Start, End, _), Text), Extras), Fixes),
    write_json(object([severity-Severity, code-Code, message-Message, start-From, end-To,
                       hints-Hints, labels-Labels, fixes-Fixes])).
write_json(Format-Arguments) :- !, format(string(Text), Format, Arguments), write_json(Text).
% Control characters go as they are: Python reads them with strict=False.
write_json(Text) :-
    replaced(Text, '\\', '\\\\', Doubled),
    replaced(Doubled, '"', '\\"', Escaped),
    format('"~a"', [Escaped]).

write_pair(Key-Value) :- format('"~a":', [Key]), write_json(Value).

separated([], _).
separated([Item|Items], Write) :-
    call(Write, Item),
    ( Items == [] -> true ; write(','), separated(Items, Write) ).

replaced(Text, Old, New, Result) :-
    atomic_list_concat(Parts, Old, Text),
    atomic_list_concat(Parts, New, Result).
