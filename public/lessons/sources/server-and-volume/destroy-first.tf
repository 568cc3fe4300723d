resource "aws_instance" "web" {
  ami           = "ami-0bbb2222"
  instance_type = "t3.micro"
}

resource "aws_ebs_volume" "data" {
  availability_zone = aws_instance.web.availability_zone
  size              = 100
}
