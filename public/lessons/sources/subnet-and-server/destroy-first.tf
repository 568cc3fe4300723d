resource "aws_subnet" "app" {
  vpc_id     = "vpc-0ccc3333"
  cidr_block = "10.0.2.0/24"
}

resource "aws_instance" "web" {
  ami           = "ami-0aaa1111"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.app.id
}
