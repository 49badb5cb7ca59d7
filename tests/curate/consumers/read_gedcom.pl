# Prints, as JSON: the numbers of the people in a GEDCOM file, its [parent, child] pairs, and its text.
use strict;
use warnings;
use Gedcom;
use JSON::PP;

my $tree = Gedcom->new(gedcom_file => $ARGV[0], grammar_version => "5.5.1");
$tree->validate or die "not valid GEDCOM\n";

sub number_of { return (split /:/, $_[0]->get_value("refn"))[1] }

my (@people, @links, @texts);
for my $person ($tree->individuals) {
    push @people, number_of($person);
    push @links, map { [number_of($_), number_of($person)] } $person->parents;
    push @texts, $person->get_value("name"), $person->get_value("birth date"), $person->get_value("death date");
}
for my $family ($tree->families) {
    push @texts, map { "divorced $_" } $family->get_value("divorce date");
}
push @texts, $tree->{record}->get_value("header note");
print JSON::PP->new->ascii->encode([\@people, \@links, \@texts]);
