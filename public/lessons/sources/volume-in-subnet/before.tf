resource "aws_subnet" "app" {
  vpc_id            = "vpc-0ccc3333"
  cidr_block        = "10.0.1.0/24"
  availability_zone = "eu-west-1a"
}

resource "aws_instance" "web" {
  ami           = "ami-0aaa1111"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.app.id

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_ebs_volume" "data" {
  availability_zone = aws_instance.web.availability_zone
  size              = 100
}
