"""What the tests of language features share: one open file, and places named by their text."""

from client import Client, FolderTest, offset, position, text_of, uri

MACHINE = """include "dagfold/Target.td"
def Toy : Target;
foreach n = 0...3 in
  def R#n : Register<"r"#n>;
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 3)>;
def Wide : RegisterClass<"Toy", [i64], 64, (sequence "R%u", 0, 3)>;

// An instruction with two operands.
class Binary<SDNode op, RegisterClass class_, DAGOperand right = class_> : Instruction {
  let OutOperandList = (outs class_:$d);
  let InOperandList = (ins class_:$a, right:$b);
  let AsmString = "op $d, ${a}, $b";
  let Pattern = [(set class_:$d, (op class_:$a, right:$b))];
}
multiclass Sizes<SDNode op> {
  def W : Binary<op, GPR>;
  let CodeSize = 8 in
  def X : Binary<op, Wide>;
}
defm ADD : Sizes<add>;
defm SUB : Sizes<sub>;
def : Pat<(shl GPR:$x, (i32 1)), (ADDW GPR:$x, GPR:$x)>;
"""


class EditorTest(FolderTest):
    """A mark is a piece of the text with `|` at the cursor."""

    def start(self, text, name="Main.td", **options):
        self.path = self.write(name, text)
        self.client = self.enterContext(Client(**options))
        self.client.open(self.path)
        self.client.all_diagnostics()

    def enterContext(self, manager):
        self.addCleanup(manager.__exit__, None, None, None)
        return manager.__enter__()

    @property
    def text(self):
        return self.client.texts[uri(self.path)]

    def find(self, mark):
        plain = mark.replace("|", "")
        self.assertEqual(self.text.count(plain), 1, f"{mark!r} must be in the text once")
        return self.text.index(plain) + mark.index("|")

    def ask(self, method, mark, **more):
        return self.client.at(method, self.path, **position(self.text, self.find(mark)), **more)

    def ask_document(self, method, **more):
        return self.client.request("textDocument/" + method,
                                   {"textDocument": {"uri": uri(self.path)}, **more})

    def type_and_ask(self, method, typed):
        """At the end of the text, which is analysed first: an earlier answer depends on timing."""
        saved = self.text
        self.client.change(self.path, saved + typed.replace("|", ""))
        place = position(self.text, len(saved) + typed.index("|"))
        self.client.all_diagnostics()
        answer = self.client.at(method, self.path, **place)
        self.client.change(self.path, saved)
        self.client.all_diagnostics()
        return answer

    def assert_places(self, locations, *marks):
        self.assertEqual([(each["uri"], offset(self.text, each["range"]["start"]))
                          for each in locations],
                         [(uri(self.path), self.find(mark)) for mark in marks])

    def spelt(self, span):
        return text_of(self.text, span)
