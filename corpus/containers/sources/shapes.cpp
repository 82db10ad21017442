struct Shape {
    virtual int sides() const = 0;
};

struct Square : Shape {
    int sides() const override;
};

int Square::sides() const { return 4; }

int count(const Shape &shape) { return shape.sides(); }
