resource "aws_security_group" "proxy" {
  name        = "proxy"
  description = "Public reverse proxy"
}

resource "aws_instance" "server" {
  ami           = "ami-0aaa1111"
  instance_type = "t3.micro"

  vpc_security_group_ids = [aws_security_group.proxy.id]

  lifecycle {
    create_before_destroy = true
  }
}
