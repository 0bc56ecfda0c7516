// Marks a description whose code fragments are C.
class DagfoldPrelude;
